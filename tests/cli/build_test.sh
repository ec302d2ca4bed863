# wilco build: where packs go, that they are never half written, watching, and typed names.
. "$(dirname "$0")/../support/support.sh"

write_story() {
    mkdir -p ferry
    printf 'cast Osk\nevent Hail\non Hail\n    Osk: %s #id:hail\n' "$1" >ferry/a.wilco
}

there_is_a_pack_and_a_text_pack_for_each_language() {
    write_story Aboard.
    mkdir ferry/locale
    printf 'msgctxt "hail"\nmsgid "Aboard."\nmsgstr "Einsteigen."\n' >ferry/locale/de.po
    run 0 wilco build ferry
    equal "$(paste -s -d ' ' stdout)" 'ferry.text ferry.de.text ferry.pack'
    contains ferry.text Aboard.
    contains ferry.de.text Einsteigen.
    run 0 wilco build ferry --pseudo -o tried
    contains tried/ferry.pseudo-accent.text '«Åböåřđ.»'
    [ -s tried/ferry.pseudo-wide.text ]
    run 0 wilco build "$PWD/ferry/" -o game/data
    cmp ferry.pack game/data/ferry.pack
    run 0 wilco build ferry -o game/boat.pack
    cmp ferry.de.text game/boat.de.text
}

errors_or_a_full_disk_leave_the_old_packs() {
    write_story Aboard.
    run 0 wilco build ferry -o out
    cp -r out before
    write_story '{missing}'
    run 1 wilco build ferry -o out
    write_story "$(seq 1000 | paste -s -d ' ')"
    (ulimit -f 2 && run 1 wilco build ferry -o out)
    contains stderr 'cannot write out/ferry.text'
    diff -r before out
}

a_script_is_never_taken_for_the_output() {
    write_story Aboard.
    run 2 wilco build ferry --header ferry/a.wilco
    run 2 wilco build ferry -o ferry/wilco.json
    contains ferry/a.wilco Aboard.
}

watching_rebuilds_and_outlasts_errors() {
    write_story First.
    background "$WILCO" build ferry --watch >stdout 2>stderr
    watcher=$!
    eventually contains ferry.text First.
    write_story '{missing}'
    eventually contains stderr 'Not built'
    contains ferry.text First.
    write_story Second.
    eventually contains ferry.text Second.
    kill "$watcher"
    wait "$watcher"
}

write_names() {
    cat >2nd-ferry.wilco <<'END'
cast René
kind Robot
board day
fact day.greeted = false
fact mood: calm | tense
fact any.health = 100
event Hail
event hail
event Events
event ToString
command lock()
query sees(): bool
END
}

a_rename_breaks_the_games_build() {
    write_names
    cat >game.c <<'END'
#include "names.h"
#include <stdio.h>
int main(void) {
    puts(STORY_2ND_FERRY_EVENT_Hail " " STORY_2ND_FERRY_EVENT_hail
         " " STORY_2ND_FERRY_FACT_day_greeted " " STORY_2ND_FERRY_ENTITYFACT_health
         " " STORY_2ND_FERRY_VALUE_mood_tense " " STORY_2ND_FERRY_COMMAND_lock
         " " STORY_2ND_FERRY_ENTITY_René);
}
END
    run 0 wilco build 2nd-ferry.wilco --header names.h
    run 0 cc -std=c11 -Wall -Wpedantic -Werror game.c -o game
    equal "$(./game)" 'Hail hail day.greeted health tense lock René'
    sed -i 's/event Hail/event Call/' 2nd-ferry.wilco
    run 0 wilco build 2nd-ferry.wilco --header names.h
    run 1 cc game.c -o game
    contains stderr EVENT_Hail
}

names_that_csharp_reserves_still_compile() {
    write_names
    cat >Game.cs <<'END'
using N = Story2ndFerryNames;
static class Game {
    static void Main() {
        System.Console.Write(string.Join(" ", N.Events.Events_, N.Events.ToString,
                                         N.Facts.day_greeted, N.Commands.@lock, N.Kinds.Robot));
    }
}
END
    run 0 wilco build 2nd-ferry.wilco --csharp Names.cs
    run 0 mcs -warnaserror Game.cs Names.cs
    equal "$(mono Game.exe)" 'Events ToString day.greeted lock Robot'
}

two_names_for_one_constant_are_refused() {
    write_names
    echo 'fact day_greeted = 1' >>2nd-ferry.wilco
    run 1 wilco build 2nd-ferry.wilco --header names.h
    contains stderr '[constant-clash]'
    contains stderr 2nd-ferry.wilco:4:1
    contains stderr 2nd-ferry.wilco:13:1
    [ ! -e names.h ]
}

run_tests there_is_a_pack_and_a_text_pack_for_each_language \
    errors_or_a_full_disk_leave_the_old_packs a_script_is_never_taken_for_the_output \
    watching_rebuilds_and_outlasts_errors a_rename_breaks_the_games_build \
    names_that_csharp_reserves_still_compile two_names_for_one_constant_are_refused
