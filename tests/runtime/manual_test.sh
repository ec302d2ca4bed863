#!/bin/sh
# The C in the manual's pages on embedding and saves compiles, and does what they say.
. "$(dirname "$0")/../support/support.sh"

# Prints the ```c blocks of a page, from the Nth to the Mth.
c_blocks() {
    awk -v first="$2" -v last="$3" '
        /^```/ { inside = /^```c$/ && ++count >= first && count <= last; next }
        inside
    ' "$SOURCE/docs/$1"
}

the_first_example_is_hello() {
    c_blocks embedding.md 1 1 >first.c
    run 0 cmp first.c "$SOURCE/examples/hello/hello.c"
}

the_other_examples_run() {
    cat >robots.wilco <<'END'
kind Robot
fact any.health = 100
event Hurt(amount: number)
on Hurt if sender.health < 50
    sender: That was {amount} too many.
on Hurt
    sender: Ow.
END
    {
        printf '#include <stdbool.h>\n#include <stdio.h>\n#include <stdlib.h>\n#include "wilco.h"\n'
        c_blocks embedding.md 2 99
        c_blocks saves.md 1 99
        cat <<'END'
int main(void) {
    static char bytes[1 << 16];
    size_t size = fread(bytes, 1, sizeof bytes, stdin);
    wilco_pack *pack, *fresh;
    wilco_world *world;
    wilco_pack_open(bytes, size, NULL, &pack);
    wilco_pack_open(bytes, size, NULL, &fresh);
    wilco_create(pack, NULL, &world);
    void *start = save_story(world, &size);
    wilco_event event = {.name = wilco_find(world, WILCO_EVENT, "Hurt")};
    event.sender = spawn_robot(world, "R1", 7);
    show_why(world, &event);
    hurt(world, event.sender, 60, 40);
    hot_reload(world, &pack, fresh, NULL);
    for (const wilco_output *out; (out = wilco_poll(world));) {
        if (out->kind == WILCO_LINE_STARTED) {
            printf("line %u by %d\n", out->file_line, (int)out->user);
        }
    }
    return pack != fresh || wilco_load(world, start, size) || wilco_find_entity(world, "R1");
}
END
    } >manual.c
    run 0 wilco build robots.wilco -o robots.pack
    run 0 "${CC:-cc}" -std=c11 -I "$SOURCE/include" -I "$SOURCE/src" manual.c "$SOURCE"/src/runtime/*.c -lm -o manual
    run 0 sh -c './manual <robots.pack'
    equal "$(cat stdout)" "robots.wilco:6 scores 0: it wins
robots.wilco:4 scores 1: 'sender.health < 50' does not hold; R1.health is 100
line 5 by 7
line 5 by 7"
}

run_tests the_first_example_is_hello the_other_examples_run
