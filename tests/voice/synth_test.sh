#!/bin/sh
# Scratch speech, and hearing it.
. "$(dirname "$0")/booth.sh"

robots() {
    cp "$SOURCE"/examples/robots/*.wilco "$SOURCE"/examples/robots/*.twee \
        "$SOURCE"/examples/robots/wilco.json .
}

robots_speak_in_three_voices_and_only_changes_are_made_again() {
    robots
    run 0 wilco voice synth --search dropped
    equal "$(cat stdout)" "Made 3 takes."
    equal "$(cksum voice/en/*/heard_something.flac | cut -d ' ' -f 1 | sort -u | wc -l)" 3
    run 0 wilco voice synth --search dropped
    equal "$(cat stdout)" "Nothing to make."
    sed -i 's/"pitch": 10/"pitch": 20/' wilco.json
    run 0 wilco voice synth --search dropped
    equal "$(cat stdout)" "Made 1 take."
    equal "$(find voice/en/Sentry -name '*.flac')" voice/en/Sentry/heard_something.flac
    run 0 wilco voice script --voice Porter
    contains stdout porter_alert
    lacks stdout sweeper_alert
    lacks stdout mouse.1
    command -v ffmpeg >/dev/null || return 0
    for take in voice/en/*/heard_something.flac; do
        ffmpeg -nostdin -i "$take" -af ebur128=peak=true -f null - 2>meter
        within "$(awk '$1 == "I:" { print $2 }' meter)" -24 -22
        within "$(awk '$1 == "Peak:" { print $2 }' meter)" -20 -1
    done
}

a_command_needs_leave_and_never_replaces_a_recording() {
    story
    tone right.wav 0.5
    run 0 wilco voice import right.wav
    cp voice/en/Abel/right.flac real.flac
    sed -i 's/=Right/Left/' story.wilco
    echo '{"audio": {"command": ["sh", "-c", "cat >>heard; cat right.wav"]}}' >wilco.json
    run 1 wilco voice synth
    contains stderr --allow-command
    [ ! -e heard ] || fail "it ran"
    run 0 wilco voice synth --allow-command
    equal "$(cat stdout)" "Made 3 takes."
    contains heard "\$(touch owned)"
    [ ! -e owned ] || fail "a line reached a shell"
    cmp real.flac voice/en/Abel/right.flac
}

mistakes_in_settings_are_named() {
    story
    echo '{"voices": {"Abel": {"pich": 1, "speed": 5}, "Norah": {}}}' >wilco.json
    run 1 wilco voice synth
    contains stderr "did you mean \`pitch\`"
    contains stderr "\`speed\` must be a number from 80 to 450"
    contains stderr "did you mean \`Nora\`"
    echo '{"voices": {"Abel": {"variant": "klat"}}}' >wilco.json
    run 1 wilco voice synth
    contains stderr "espeak-ng has no variant \`klat\`"
}

terminal() {
    tmux -S "$PWD/socket" "$@"
}

# play_with SCRIPT: raises Radio, with a stand-in for the player of sound.
play_with() {
    printf '#!/bin/sh\n%s\n' "$1" >player
    chmod +x player
    : >played
    trap 'terminal kill-server 2>/dev/null || true' EXIT
    terminal -f /dev/null new-session -d "WILCO_AUDIO_PLAYER=./player '$WILCO' play --audio"
    eventually sh -c "tmux -S socket capture-pane -p | grep -q Radio"
    terminal send-keys 1
}

play_speaks_each_line() {
    story
    mkdir in
    tone in/smoke.wav 0.3
    tone in/2743.wav 0.7
    run 0 wilco voice import in
    run 2 wilco play --audio --batch
    play_with 'soxi -D "$@" >>played'
    eventually contains played 0.8
    equal "$(cut -c 1-3 played | xargs)" "0.4 0.8"
}

tab_holds_a_sound_and_lets_it_go_on() {
    story
    sox -n -r 8000 smoke.wav synth 90 sine 440 gain -12
    echo '{"audio": {"rate": 8000}}' >wilco.json
    run 0 wilco voice import smoke.wav
    # shellcheck disable=SC2016
    play_with 'echo "$$ $(soxi -s "$@")" >>played; exec sleep 90'
    eventually contains played " 720000"
    terminal send-keys Tab
    eventually sh -c "! kill -0 $(cut -d ' ' -f 1 played)"
    terminal send-keys Tab
    eventually awk 'END { exit NR != 2 }' played
    within "$(awk 'NR == 2 { print $2 }' played)" 1 719999
    terminal send-keys C-d
    eventually sh -c "! kill -0 $(awk 'NR == 2 { print $1 }' played)"
}

run_tests robots_speak_in_three_voices_and_only_changes_are_made_again \
    a_command_needs_leave_and_never_replaces_a_recording mistakes_in_settings_are_named \
    play_speaks_each_line \
    tab_holds_a_sound_and_lets_it_go_on
