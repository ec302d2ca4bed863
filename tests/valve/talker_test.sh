# Response rules, through the program.
. "$(dirname "$0")/../support/support.sh"

CONCEPTS='criterion OnA concept a required
criterion OnB concept b required'

# play FILE COMMAND...: leaves what was said in `said`, joined by `|`.
play() {
    story=$1
    shift
    printf '%s\n' 'arrive X as talker' "$@" >commands
    run 0 wilco play "$story" --batch <commands
    said=$(grep -v '^> ' stdout | sed 's/^X: //' | paste -sd '|' -)
}

# plays FILE EXPECTED COMMAND...: the file says that, and so does the script converted from it.
plays() {
    file=$1 expected=$2
    shift 2
    rm -f converted.wilco
    run 0 wilco convert "$file" -o converted.wilco
    run 0 wilco fmt --check converted.wilco
    play converted.wilco "$@"
    equal "$said" "$expected"
    play "$file" "$@"
    equal "$said" "$expected"
}

A='raise a from X'

the_example_plays_the_same_once_converted() {
    cp -R "$SOURCE/examples/miners" miners
    run 0 wilco check miners --strict
    run 0 wilco test miners
    mkdir script
    run 0 wilco convert miners/scripts/talker/response_rules.txt -o script/miners.wilco
    cp miners/*.play script
    run 0 wilco test script
    contains script/miners.wilco 'define BadlyHurt = sender.health > 0 and sender.health < 30'
    contains script/miners.wilco 'raise comfort from anyone to sender after 0.5s'
    contains script/miners.wilco 'sender: Ow. #scene:scenes/crew/pain01.vcd #id:ouch.pain01'
    contains script/miners.wilco '// Half a second after she finishes'
}

the_example_reads_the_same_however_it_is_saved() {
    for encoding in UTF-16 WINDOWS-1252; do
        cp -R "$SOURCE/examples/miners" "$encoding"
        for file in "$encoding"/scripts/talker/*.txt; do
            sed 's/"\([^"]*\)"/“\1”/g; s/$/\r/' "$file" | iconv -f UTF-8 -t "$encoding" >saved
            mv saved "$file"
        done
        run 0 wilco test "$encoding"
    done
}

groups_keep_their_order_and_run_out() {
    cat >set.txt <<END
$CONCEPTS
response Round {
    print last displaylast
    print middle
    print first displayfirst
}
response Spent { sequential norepeat
    print one
    response Inner
    print never odds 0
}
response Inner print two
rule A { criteria OnA
    response Round }
rule B { criteria OnB
    response Spent }
END
    B='raise b from X'
    plays set.txt 'first|middle|last|first' "$A" "$A" "$A" "$A"
    plays set.txt 'one|two' "$B" "$B" "$B" "$B"
}

rules_share_a_response_and_variants_share_matchonce() {
    cat >set.txt <<END
$CONCEPTS
criterion Wet wet 1
response Count { sequential
    print one
    print two
    print three
}
rule A { criteria OnA Wet
    matchonce
    response Count }
rule B { criteria OnB
    response Count }
END
    plays set.txt 'one|two' "$A" 'set X.wet = 1' "$A" 'raise b from X'
}

contexts_count_toggle_and_expire() {
    cat >set.txt <<END
$CONCEPTS
criterion None count 0 required
rule A { criteria OnA
    applycontext "count:++2:5,lit:!"
    applycontext "\$mood:Grim" }
rule B { criteria OnB None
    applycontext "count:--1" }
END
    plays set.txt '= 4|= 0|= "grim"|= 0.000001' "$A" "$A" 'get X.count' 'get X.lit' \
        'get worldmood' 'wait 5s' 'raise b from X' 'get X.count'
}

follow_ups_reach_the_right_speaker_at_the_right_time() {
    for case in 'self|X' 'ann|ann' 'subject|bob' 'all|ann bob'; do
        cat >set.txt <<END
$CONCEPTS
criterion IsAnn who Ann required weight 0
criterion IsBob who Bob required weight 0
criterion Anyone { IsAnn IsBob }
criterion Unused subject nobody
response Ask print ask then ${case%|*} b foo:0 -2
response Reply print reply
rule A { criteria OnA
    response Ask }
rule B { criteria OnB Anyone
    response Reply }
END
        replies=$(for who in ${case#*|}; do printf '|%s: reply' "$who"; done | sed 's/X: //')
        plays set.txt "ask|= 1$replies" 'set X.subject = "bob"' 'step on' "$A" 'wait 1s' 'get 1' \
            'next' 'wait 1s'
    done
}

a_reply_goes_back_to_whom_it_is_from() {
    cat >set.txt <<END
$CONCEPTS
response Ask print ask then ann b foo:0 0
response Reply print reply then from c foo:0 0
response Thanks print thanks
rule A { criteria OnA
    response Ask }
rule B { criteria OnB
    response Reply }
rule C { concept c required
    from ann required
    response Thanks }
END
    plays set.txt 'ask|ann: reply|thanks' "$A" 'raise c from X'
}

one_odd_test_does_not_take_a_text_key_its_name() {
    cat >set.txt <<END
$CONCEPTS
criterion IsAnn subject Ann required /* and not
criterion IsAnn subject Bob required */
criterion Present subject 0 required
response Yes print yes
rule A { criteria OnA IsAnn Present
    response Yes }
END
    plays set.txt yes "$A" 'set X.subject = "ann"' "$A"
    contains converted.wilco any.subject_number
}

words_stay_words() {
    cat >set.txt <<END
$CONCEPTS
response Odd scene "scenes\\odd one.vcd" respeakdelay 5 fire door Open 0 // [sighs] {x} #tag // \\n
rule A { criteria OnA
    response Odd }
END
    plays set.txt '! fire("door", "Open")|[sighs] {x} #tag // \n' "$A"
    contains converted.wilco '#scene:scenes/odd_one.vcd #respeakdelay:5'
}

slips_are_warnings_and_the_rest_loads() {
    cat >set.txt <<END
$CONCEPTS
criterion OnA concept other required
criterion "Open quote "Concept" "c" required
criterion Apostrophe concept "it's" required
criterion Nothing { } required
criterion Blank key "" required
response Good scene a.vcd then self b foo:0 0.5//good
response Good print shadowed
response Ring { response Ring }
response Hollow { }
stray words { rule }
rule Lost { criteria OnA Missing
    response Good }
rule Glued { criteria OnA OnA OnA//comment
    response Ring }
rule Kept { criteria OnA OnA
    response Good }
rule Kept { criteria OnB
    response Ring Hollow
END
    plays set.txt 'good' "$A" 'wait 1s'
    run 0 wilco check set.txt
    for line in 3 4 5 6 7 8 9 10 11 12 13 15 17 19; do
        grep -q "^set.txt:$line:[0-9]*: warning" stderr || fail "no warning for line $line"
    done
    contains converted.wilco 'id kept.2'
    lacks converted.wilco glued
}

includes_neither_loop_nor_leave() {
    mkdir -p game/scripts/talker
    echo 'rule Secret { concept secret required }' >game/secret.txt
    printf '#include "%s"\n' 'TALKER\Other.txt' ../secret.txt >game/scripts/talker/main.txt
    printf '#include "talker/main.txt"\nresponse R print found\nrule A { concept a required\nresponse R }' \
        >game/scripts/talker/other.txt
    plays game/scripts/talker/main.txt found "$A"
    lacks converted.wilco secret
    run 0 wilco check game/scripts/talker/main.txt
    contains stderr 'talker/other.txt:1:10: warning'
    contains stderr outside
    cp -R game/scripts/talker talker
    plays talker/main.txt found "$A"
}

# optional_rule COUNT
optional_rule() {
    echo 'rule Wide { concept a required'
    seq "$1" | sed 's/.*/key& 1/'
    echo '}'
}

optional_criteria_multiply_only_so_far() {
    optional_rule 8 >fits.txt
    run 0 wilco convert fits.txt -o fits.wilco
    lacks stderr 'too many'
    equal "$(grep -c '^on a' fits.wilco)" 256
    optional_rule 60 >over.txt
    run 0 wilco convert over.txt -o over.wilco
    contains stderr 'too many'
    equal "$(grep -c '^on a' over.wilco)" 256
}

a_group_holds_64() {
    for size in 64 65; do
        seq "$size" | sed 's/.*/criterion C& key v&/' >set.txt
        echo "criterion All { $(seq "$size" | sed 's/^/C/') } required" >>set.txt
        run 0 wilco check set.txt
        equal "$(grep -c 'at most 64' stderr || true)" $((size - 64))
    done
}

a_follow_up_brings_its_contexts() {
    cat >set.txt <<'END'
criterion Ask concept ask required
criterion Reply concept reply required
criterion Loud volume ">5" required
criterion NotLoud volume "!=9" required
criterion IsBo who bo required
response Shout print "HEY" then bo reply volume:9,foo:0 0
response Plain print "Hm."
response Back print "HEY YOURSELF"
response Soft print "hey"
rule Shout { criteria Ask
    response Shout }
rule Plain { criteria Reply
    response Plain }
rule Back { criteria Reply Loud
    response Back }
rule Soft { criteria Reply NotLoud IsBo
    response Soft }
END
    cat >set.play <<'END'
> arrive Al as talker
> raise ask from Al
Al: HEY
bo: HEY YOURSELF
> raise reply from bo
bo: hey
> raise reply from Al
Al: Hm.
> set Al.volume = 6
> raise reply from Al
Al: HEY YOURSELF
END
    sed -n 's/^> //p' set.play | wilco play set.txt --batch | diff set.play -
    run 0 wilco convert --strict set.txt -o set.wilco
    run 0 wilco test set.play
}

follow_ups_give_only_so_much() {
    for extra in 0 1; do
        {
            seq 9 | sed 's/.*/rule R& { concept a required\nkey& 1 required }/'
            echo "response Keys print x then self a $(seq $((8 + extra)) | sed 's/.*/key&:1/' | paste -sd,) 0"
            echo 'response Values {'
            seq $((32 + extra)) | sed 's/.*/print x then self b key1:& 0/'
            printf '}\nrule All { concept c required\nresponse Keys Values }\n'
        } >set.txt
        run 0 wilco convert set.txt
        equal "$(grep -c 'not passed on' stderr || true)" $((2 * extra))
    done
}

disabled_options_are_not_spoken_and_a_name_is_never_missing() {
    cat >set.txt <<'END'
criterion Named name "" required
response Look { sequential
    scene a.vcd //then any reply foo:0 0.1 //Look at this.
    scene b.vcd //then any reply foo:0 0.1
    scene c.vcd //then we run: now
}
rule Look { concept look required
    criteria Named
    response Look }
END
    { echo 'arrive Al as talker' && yes 'raise look from Al' | head -3; } |
        wilco play set.txt --batch | grep -v '^>' >played
    equal "$(tr '\n' '|' <played)" 'Al: Look at this.|Al: b.vcd|Al: then we run: now|'
}

run_tests the_example_plays_the_same_once_converted the_example_reads_the_same_however_it_is_saved \
    groups_keep_their_order_and_run_out rules_share_a_response_and_variants_share_matchonce \
    contexts_count_toggle_and_expire follow_ups_reach_the_right_speaker_at_the_right_time \
    a_reply_goes_back_to_whom_it_is_from words_stay_words slips_are_warnings_and_the_rest_loads \
    includes_neither_loop_nor_leave optional_criteria_multiply_only_so_far a_group_holds_64 \
    one_odd_test_does_not_take_a_text_key_its_name \
    a_follow_up_brings_its_contexts \
    follow_ups_give_only_so_much \
    disabled_options_are_not_spoken_and_a_name_is_never_missing
