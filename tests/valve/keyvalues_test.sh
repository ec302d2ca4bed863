# KeyValues dialogue, token files and scenes, through the program.
. "$(dirname "$0")/../support/support.sh"

# plays STORY EXPECTED COMMAND...: the output, joined by `|`.
plays() {
    story=$1 expected=$2
    shift 2
    printf '%s\n' "$@" >commands
    run 0 wilco play "$story" --batch <commands
    equal "$(grep -v '^> ' stdout | paste -sd '|' -)" "$expected"
}

ids_of() {
    wilco lines "$1" --format json | grep -o '"id": *"[^"]*"' | sort
}

the_example_plays_the_same_once_converted() {
    cp -R "$SOURCE/examples/ferry" ferry
    run 0 wilco test ferry
    mkdir script
    run 0 wilco convert ferry/scripts/dialogue/osk.txt -o script/osk.wilco
    lacks stderr warning
    contains script/osk.wilco \
        'Mind your fingers on the gate. #scene:scenes/ferry/gate.vcd #target1:gate_lever #id:osk.gate'
    contains script/osk.wilco 'at 1.4s'
    contains script/osk.wilco 'at "2"'
    run 0 wilco fmt --check script/osk.wilco
    cp ferry/errand.play ferry/pickup.wilco ferry/walk-away.play ferry/scripts/dialogue/marit.txt script
    echo '{"sources": ["marit.txt"]}' >script/wilco.json
    run 0 wilco test script
    [ -n "$(ids_of ferry)" ] || fail "no ids"
    equal "$(ids_of script)" "$(ids_of ferry)"
}

the_example_reads_the_same_however_it_is_saved() {
    for encoding in UTF-16 UTF-16BE WINDOWS-1252; do
        cp -R "$SOURCE/examples/ferry" "$encoding"
        find "$encoding" -name '*.txt' -o -name '*.vcd' >files
        while read -r file; do
            sed 's/$/\r/' "$file" | iconv -f UTF-8 -t "$encoding" >saved
            mv saved "$file"
        done <files
        mv "$encoding"/scenes/ferry/gate.vcd "$encoding"/scenes/ferry/Gate.VCD
        run 0 wilco test "$encoding"
    done
}

alone_a_dialogue_shows_its_tokens_and_paths() {
    cp "$SOURCE/examples/ferry/scripts/dialogue/osk.txt" .
    plays osk.txt 'Osk Brandt: scenes/ferry/hail.vcd|  1. #osk.choice.why|  2. #osk.choice.bye' \
        'raise osk'
}

a_token_can_be_used_twice_and_come_from_a_translation() {
    cat >talk.txt <<'END'
CharacterDialogue { FullName Ann
    a { Text "#Hi" OnCompletion { goto B } }
    b { Text "#hi" } }
END
    cat >talk_french.txt <<'END'
lang { Language English Tokens { hi "Salut {toi}" "[english]hi" "Hi\n{you}" } }
END
    plays talk.txt 'Ann: Hi\n{you}|Ann: Hi\n{you}' 'raise talk'
    plays talk.txt 'Ann: Salut {toi}|Ann: Salut {toi}' 'lang fr' 'raise talk'
    run 0 wilco convert talk.txt -o talk.wilco
    contains talk.wilco '#id:hi.b'
}

conditions_bases_and_escapes() {
    cat >talk.txt <<'END'
#base "base.txt"
CharacterDialogue {
    a { Text "console" [$X360] Text "C:\new" [!$X360 && ($WIN32 || $OSX)] }
}
END
    cat >base.txt <<'END'
#base "talk.txt"
Other { FullName Ann  a { Text base OnCompletion { GoTo b } }  b [$WIN32] { Text inherited } }
END
    plays talk.txt 'Ann: C:\new|Ann: inherited' 'raise talk'
    echo '{"sources": ["talk.txt"], "keyvalues": {"conditions": ["$X360"]}}' >wilco.json
    plays . 'Ann: console' 'raise talk'
    printf '%s\n' 'CharacterDialogue { FullName Ann a { Text "\"So\"" } }' >talk.txt
    echo '{"sources": ["talk.txt"], "keyvalues": {"escapes": true}}' >wilco.json
    plays . 'Ann: "So"' 'raise talk'
}

slips_are_warnings_and_the_rest_plays() {
    cat >talk.txt <<'END'
CharacterDialogue { FullName "Dr. No"
    EntryNode "nowhere"
    "end" { Text "[Aside] {1} #odd"
        Colour red
        OnStart { GoTo "end" }
        OnCompletion { "lost" "[once] more" } }
    "END" { Text twice }
    Text }
#include "../outside.txt"
Open {
END
    plays talk.txt 'Dr. No: [Aside] {1} #odd|  1. [once] more' 'raise Use from Player to Dr__No' \
        'choose 1'
    run 0 wilco check talk.txt
    for line in 2 4 5 6 7 8 9 10; do
        grep -q "^talk.txt:$line:[0-9]*: warning" stderr || fail "no warning for line $line"
    done
}

blocks_nest_48_deep() {
    for depth in 48 49 100000; do
        { seq "$depth" | sed 's/.*/a {/' && seq "$depth" | sed 's/.*/}/'; } >deep.txt
        run 0 wilco check deep.txt
        equal "$(grep -c 'nest more than' stderr || true)" $((depth > 48))
    done
}

a_scene_plays_by_itself() {
    cp -R "$SOURCE/examples/ferry/resource" "$SOURCE/examples/ferry/scenes/ferry/gate.vcd" .
    plays gate.vcd 'osk: Mind your fingers on the gate.' 'raise gate'
}

run_tests the_example_plays_the_same_once_converted the_example_reads_the_same_however_it_is_saved \
    alone_a_dialogue_shows_its_tokens_and_paths a_token_can_be_used_twice_and_come_from_a_translation \
    conditions_bases_and_escapes slips_are_warnings_and_the_rest_plays blocks_nest_48_deep \
    a_scene_plays_by_itself
