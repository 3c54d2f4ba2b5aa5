CFLAGS ?= -std=c23 -O1 -g -Wall -Wextra

adapter: $(wildcard *.c *.h)
	$(CC) $(CFLAGS) -o $@ $(filter %.c,$^) -lm
