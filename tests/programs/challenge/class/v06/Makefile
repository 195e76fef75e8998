life: src/propagate.c src/flips.c test.c
	$(CC) -o $@ $^
