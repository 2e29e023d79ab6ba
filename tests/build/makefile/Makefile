ECSGEN := $(shell pkg-config --variable=ecsgen ecsgen)
CFLAGS += -std=c11 -Wall -Wextra -Wpedantic -Werror

counter: counter.c counter.ecs.c
	$(CC) $(CFLAGS) $(LDFLAGS) -o $@ counter.c counter.ecs.c $(shell pkg-config --cflags --libs ecsgen)

counter.ecs.c: counter.h
	$(ECSGEN) --depfile counter.d counter.h
	touch $@

level: level.c
	$(CC) $(CFLAGS) $(LDFLAGS) -o $@ level.c $(shell pkg-config --cflags --libs ecsgen-spatial ecsgen-scene)

-include counter.d
