# Screenplays: sections, speeches, branches, and the ways in which people type them.
# shellcheck disable=SC1112 # Curly quotes are what is being tested.
. "$(dirname "$0")/../support/support.sh"
. "$(dirname "$0")/helpers.sh"

a_new_first_branch_opens_a_new_menu() {
    printf '%s\n' '# Gate' 'ANA' 'Well?' '' '<<1. Yes.>>' 'BO' 'Yes.' '' '<<2. No.>>' '' \
        '«1. Leave.»' '<<Quietly.>>' 'BO' 'Bye.' >a.md
    reads_as a.md <<'END'
conversation Gate
    ANA: Well?
    * Yes.
        BO: Yes.
    * No.
    if true // a menu of its own
        * Leave.
            /// Quietly.
            BO: Bye.
END
    contains stdout 'cast BO [player]'
    lacks stdout Player
    quiet
}

text_stays_text() {
    printf '%s\n' 'ANA' '#1 fan {of} [you] \n // really #blessed' 'NO!' '' 'ANA' '« Bonjour »' >a.txt
    run 0 wilco play a.txt --batch <<'END'
raise a
END
    contains stdout 'ANA: #1 fan {of} [you] \n // really #blessed NO!'
    contains stdout 'ANA: « Bonjour »'
}

names_are_found_as_people_type_them() {
    printf '%s\n' '## Cast ##' '**DR. MCCOY** (CONT’D)' '(slowly,' 'twice)' 'One.' '' 'ZOË: Two.' \
        'McLEOD: Three.' '' '@明' 'Four.' '' 'GUARD #2' '' '(late)' '' 'Five.' 'ZOË' 'Six.' '<<Last.>>' 'CY' 'Seven.' >a.md
    reads_as a.md <<'END'
conversation Cast
    DR__MCCOY (CONT'D, slowly, twice): One.
    ZOË: Two.
    McLEOD: Three.
    明: Four.
    GUARD__2 (late): Five.
    ZOË: Six.
    /// Last.
    CY: Seven.
END
    contains stdout 'cast DR__MCCOY "DR. MCCOY"'
    quiet
}

title_pages_are_not_spoken() {
    for page in 'THE GATE\nby Someone\n\nDraft 3' '---\ntitle: Gate\n---' 'Title: Gate\nAuthor: ME' \
        '# The Gate\n\nA play.' 'THE GATE\n\nWritten by\n\nA. N. OTHER\n\f'; do
        printf '%b\n\n# One\nANA\nHello.\n' "$page" >a.md
        printf 'conversation One\n    ANA: Hello.\n' | reads_as a.md
        quiet
    done
}

slug_lines_start_sections_only_without_headings() {
    printf '%s\n' 'FADE IN:' '' 'INT. BARN' '' 'ANA' 'Hay.' '' 'CUT TO:' '' 'Scene 2' '' 'ANA' 'Straw.' >a.txt
    body a.txt
    equal "$(grep ^conversation body | tr '\n' ,)" 'conversation INT__BARN,conversation Scene_2,'
    printf '%s\n' '# Farm' 'INT. BARN' '' 'ANA' 'Hay.' >b.txt
    printf 'conversation Farm\n    /// INT. BARN\n    ANA: Hay.\n' | reads_as b.txt
}

nothing_is_lost_in_silence() {
    printf '%s\n' '# One' 'ANA' 'Hello.' '' 'Bo' 'Typed in lower case.' '' 'CY' '' 'ANA' 'Bye.' '<<3. Odd.>>' \
        '# One' 'ANA' 'Again.' >a.md
    body a.md
    contains stderr 'a.md:5:1: warning: nobody speaks this paragraph'
    contains stderr 'a.md:8:1: warning: this name has no words'
    contains stderr 'a.md:12:1: warning: this branch is numbered 3'
    contains stderr 'a.md:13:1: warning: the story already has a conversation `One`'
    contains body '/// Typed in lower case.'
}

other_text_is_not_a_screenplay() {
    printf '# Notes\n\nBuy milk.\n' >a.md
    run 1 wilco check a.md
    contains stderr '[unknown-format]'
}

what_was_cut_does_not_play() {
    printf '%s\n' ANA 'You [[too cold?]] came.' '' '/*' BO Cut. '' ANA 'Cut too. */' '' BO 'I did. [[open' >a.fountain
    reads_as a.fountain <<'END'
conversation a
    /// too cold?
    ANA: You came.
    /// BO
    /// Cut.
    /// ANA
    /// Cut too.
    BO: I did. [[open
END
    printf '%s\n' '<!--' BO Cut. '-->' '' ANA 'Type /* and */ or [[this]].' >b.md
    reads_as b.md <<'END'
conversation b
    /// BO
    /// Cut.
    ANA: Type /* and */ or [[this]].
END
}

names_and_action_are_not_taken_for_transitions_and_headings() {
    printf '%s\n' ANA Hello. '' 'Day one was the worst.' '' 'END USER' 'Help.' '' 'FADE OUT' '' ANA No. >a.txt
    reads_as a.txt <<'END'
conversation a
    ANA: Hello.
    /// Day one was the worst.
    END_USER: Help.
    /// FADE OUT
    ANA: No.
END
}

a_first_speech_in_braces_is_not_keyvalues() {
    printf '%s\n' ANA '{sighs} Fine. <!-- really -->' >a.txt
    reads_as a.txt <<'END'
conversation a
    ANA: \{sighs\} Fine. <!-- really -->
END
}

run_tests a_new_first_branch_opens_a_new_menu text_stays_text names_are_found_as_people_type_them \
    title_pages_are_not_spoken slug_lines_start_sections_only_without_headings \
    nothing_is_lost_in_silence other_text_is_not_a_screenplay \
    what_was_cut_does_not_play \
    names_and_action_are_not_taken_for_transitions_and_headings \
    a_first_speech_in_braces_is_not_keyvalues
