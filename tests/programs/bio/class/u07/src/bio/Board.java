package bio;
class Board {
    int[][] c=new int[13][13];
    Board after(int n,int birth,int stay){
        Board b=this;
        while(n-->0){
            Board t=new Board();
            for(int y=1;y<12;y++)for(int x=1;x<12;x++){
                int k=-b.c[y][x];
                for(int d=0;d<9;d++)k+=b.c[y-1+d/3][x-1+d%3];
                t.c[y][x]=b.c[y][x]==1?stay>>k&1:k==birth?1:0;
            }
            b=t;
        }
        return b;
    }
    public String toString(){
        String s="";
        for(int y=1;y<12;y++){s+=(char)(64+y)+" ";for(int x=1;x<12;x++)s+=c[y][x]==1?"[X]":"[ ]";s+="\n";}
        return s;
    }
}
