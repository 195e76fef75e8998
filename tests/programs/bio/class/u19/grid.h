typedef struct{int c[13][13];}Grid;
Grid step(Grid,int birth,int stay);
