# Twee and Twine HTML: headers, links, both macro languages, and bark sheets.
. "$(dirname "$0")/../support/support.sh"
. "$(dirname "$0")/helpers.sh"

# plays_as FILE: the transcript on standard input holds for the file, and for it once converted.
plays_as() {
    cat >story.play
    sed -n 's/^> //p' story.play | wilco play "$1" --batch | diff -u story.play - >&2
    run 0 wilco convert --alone "$1" -o story.wilco
    run 0 wilco test story.play
}

links_split_as_twine_splits_them() {
    cat >a.twee <<'END'
:: Start
[[a->b->B]] [[B<-c<-d]] [[e|f|B]] [[g|B][$n to 1]] [[x \[y\]|Nowhere]]
\:: not a header, {braces} [brackets] #tag
:: B \[1\] [one\ tag] {"position": "10,20"}
:: B {bad json}
END
    reads_as a.twee <<'END'
conversation a
    goto Start
    node Start
        Narrator: :: not a header, \{braces\} [brackets] \#tag
        * a->b
            goto B
        * c<-d
            goto B
        * e|f
            goto B
        * g
            set n = 1
            goto B
        * x \\[y\]
            end
    node B__1_
        return
    node B
        return
END
    contains stderr 'a.twee:2:52: warning: no passage is named `Nowhere`'
    contains stderr "a.twee:5:6: warning: this passage's metadata is not a JSON object"
}

harlowe_sets_tests_and_jumps() {
    cat >a.twee <<'END'
:: Start
{
(set: $gold to 3, $name to "Bo")(put: true into $lit)
}
(if: $gold is 1 or 2)[Few.](else-if: not $lit)[](else:)[Hello, $name.]
(unless: $gold > 5)[[Beg]]
(link: "Pay")[(set: $gold to it - 1)(go-to: "Beg")]
(text-style: "bold")[Loud.]
:: Beg
(if: $lit)[[[Again->Beg]](set: $lit to false)]
END
    reads_as a.twee <<'END'
conversation a
    goto Start
    node Start
        set gold = 3
        set name = "Bo"
        set lit = true
        if gold == 1 or gold == 2
            Narrator: Few.
        elif lit
            Narrator: Hello, {name}.
        Narrator: Loud.
        * [if not gold > 5] Beg
            goto Beg
        * Pay
            set gold -= 1
            goto Beg
    node Beg
        set a_Beg_link1 = false
        if lit
            set a_Beg_link1 = true
            set lit = false
        * [if a_Beg_link1] Again
            goto Beg
END
    contains stderr 'a.twee:8:1: warning: `(text-style: "bold")` is not carried over'
    contains stderr '1 warning'
}

an_else_may_come_after_other_text() {
    printf '%s\n' ':: Start' '(if: $n is 0)[None.]' 'Well (note: an aside).' '(else:)[Some.]' >a.twee
    reads_as a.twee <<'END'
conversation a
    goto Start
    node Start
        if n == 0
            Narrator: None.
        Narrator: Well (note: an aside).
        if n != 0
            Narrator: Some.
END
    quiet
}

sugarcube_sets_tests_and_jumps() {
    cat >a.twee <<'END'
:: StoryInit
<<set $time = 0; $key to "">>
:: Start
<<set $time++>>/* a comment */
<<if $time gt 1 && !$key>>Late.<<elseif $time>>It is <<= $time * 2>>.<<else>><<goto [[Start]]>><</if>>
<<switch $key>><<case "a" "b">>Letter.<<default>>None.<</switch>>
<<link "Wait" "Start">><<set $time += 2>><</link>>
<<set $key to $key + "x">><<audio "bell" play>>
END
    reads_as a.twee <<'END'
conversation a
    call StoryInit
    goto Start
    node StoryInit
        set _time = 0
        set key = ""
    node Start
        set _time += 1
        // a comment
        if _time > 1 and key == ""
            Narrator: Late.
        elif _time != 0
            Narrator: It is {_time * 2}.
        else
            goto Start
        if key == "a" or key == "b"
            Narrator: Letter.
        else
            Narrator: None.
        // <<set $key to $key + "x">>
        * Wait
            set _time += 2
            goto Start
END
    contains stderr 'a.twee:8:1: warning: this mixes'
    contains stderr 'a.twee:8:27: warning: `<<audio'
}

one_story_may_lie_in_many_files() {
    printf ':: Cellar\nYou have $gold.\n' >a.twee
    printf ':: StoryData\n{"start": "Hall"}\n:: Hall\n(set: $gold to 2)[[Cellar]]\n' >b.twee
    printf '<p>Not a story.</p>' >index.html
    printf 'raise Start\nchoose 1\n' | run 0 wilco play . --batch
    contains stdout 'Narrator: You have 2.'
    quiet
}

a_published_page_is_read_past_its_engine() {
    cat >a.html <<'END'
<html><script>let s = "<tw-storydata name='no'>";</script>
<tw-storydata name="Tom &amp; Jo" startnode="2" format="SugarCube" hidden>
<tw-passagedata pid="1" name="It&#39;s" tags="">Over &lt;i&gt;now&lt;/i&gt;.</tw-passagedata>
<tw-passagedata pid="2" name="Go">&lt;&lt;odd&gt;&gt; [[On-&gt;It&#39;s]] [[Off]]</tw-passagedata>
</tw-storydata></html>
END
    printf 'raise Start\nchoose 1\n' | run 0 wilco play . --batch
    contains stdout 'Narrator: Over <i>now</i>.'
    run 0 wilco check a.html
    contains stderr 'a.html:4:75: warning: no passage is named `Off`'
}

barks_have_their_names_for_ids() {
    cat >a.twee <<'END'
:: one [tired] {"type": "give up", "mood": "very low", "loud": true, "position": "1,1"}
2:30 already? {sigh}
:: three {"type": "chat", "characters": 3}
1: A.
2: B.
3: C.
END
    run 0 wilco convert a.twee
    contains stdout 'sender: 2:30 already? \{sigh\} #tired #mood:very_low #loud:true #id:one'
    contains stdout 'partner2: C. #id:three.3'
    lacks stdout Start
    printf 'arrive %s as Character\n' X Y >commands
    echo 'raise chat from X' >>commands
    run 0 wilco play a.twee --batch <commands
    contains stdout 'Y: B.'
    lacks stdout 'C.'
}

deep_nesting_is_a_warning() {
    { echo ':: Start'; seq 5000 | sed 's/.*/(if: true)[x/'; } >a.twee
    run 0 wilco check a.twee
    contains stderr 'nested too deeply'
}

what_a_link_reveals_waits_for_its_click() {
    cat >a.twee <<'END'
:: Start
(set: $gold to 1)A chest.
(link: "Open it")[(set: $gold to it + 5)A hatch! [[Climb->End]]]
(link-repeat: "Count")[(print: "You have " + $gold + ".")]
(if: $gold > 2 and < 9)[[[Shop->End]]]
(live: 3s)[(go-to: "End")]
:: End
Out with $gold.
END
    plays_as a.twee <<'END'
> raise Start
Narrator: A chest.
  1. Open it
  2. Count
> choose 2
Narrator: You have 1.
  1. Open it
  2. Count
> choose 1
Narrator: A hatch! Climb
  1. Climb
  2. Count
> wait 3s
- menu withdrawn
Narrator: Out with 6.
END
}

a_link_that_stays_does_not_play_its_passage_again() {
    cat >a.twee <<'END'
:: Start
<<silently>>Setting up. <<set $n to 0>><</silently>>Hall.
<<button "Ring">><<set $n++>><</button>>
<<linkreplace "Knock">>Rung $n times.<</linkreplace>>
<<timed 500ms>><<goto "Start">><</timed>>
END
    plays_as a.twee <<'END'
> raise Start
Narrator: Hall.
  1. Ring
  2. Knock
> choose 1
  1. Ring
  2. Knock
> choose 2
Narrator: Rung 1 times.
  1. Ring
> wait 0.5s
- menu withdrawn
Narrator: Hall.
  1. Ring
  2. Knock
END
}

visits_are_counted() {
    cat >a.twee <<'END'
:: Start
(if: visits is 1)[New.](else:)[Old.]
(if: (history:) contains "Start")[Back.]
(if: (history:) contains "The cave")[Damp.]
(if: (visited: "Nowhere"))[Never.]
[[The cave]]
:: The cave
<<if visited() gt 1 or not hasVisited("Start")>>Wrong.<</if>>
<<if visited("Start")>>[[Start]]<</if>>
END
    plays_as a.twee <<'END'
> raise Start
Narrator: New.
  1. The cave
> choose 1
  1. Start
> choose 1
Narrator: Old.
Narrator: Back.
Narrator: Damp.
  1. The cave
END
}

run_tests links_split_as_twine_splits_them harlowe_sets_tests_and_jumps sugarcube_sets_tests_and_jumps \
    one_story_may_lie_in_many_files a_published_page_is_read_past_its_engine \
    an_else_may_come_after_other_text barks_have_their_names_for_ids deep_nesting_is_a_warning \
    what_a_link_reveals_waits_for_its_click \
    a_link_that_stays_does_not_play_its_passage_again \
    visits_are_counted
