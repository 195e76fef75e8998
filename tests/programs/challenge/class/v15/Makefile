all: ; cc -c kernel.c tester.c && c++ Life.cc kernel.o tester.o
