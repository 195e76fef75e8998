life: life.c grid.c
	gcc -o life life.c grid.c
