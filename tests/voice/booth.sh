# A small story, and recordings for it made of tones.
. "$(dirname "$0")/../support/support.sh"

story() {
    cat >story.wilco <<'END'
cast Abel
cast Nora
event Radio
on Radio
    Nora: Smoke! #id:smoke
    Abel (sitting up): What color is it, and how far along the ridge has it come? #id:2743
    Abel: =Right. #id:right
    Abel: <b> & "$(touch owned)" are not my words at all. #id:odd
END
}

# tone FILE SECONDS [EFFECT...]: with 0.6 s of silence on each side.
tone() {
    file=$1 seconds=$2
    shift 2
    sox -V1 -D -n -r 48000 -b 16 "$file" synth "$seconds" sine 440 gain -12 "$@" pad 0.6 0.6
}

# session SECONDS...: writes session.wav, with a read of each length.
session() {
    files=
    for length; do
        tone "$length.wav" "$length"
        files="$files $length.wav"
    done
    # shellcheck disable=SC2086
    sox $files session.wav
}

# takes VOICE: each take's id, number, use and length, in tenths of a second.
takes() {
    awk -F '\t' '!/^#/ { printf "%s:%s:%s:%d ", $1, $2, $3, $5 / 100 }' "voice/en/$1/takes.tsv"
}

# within VALUE LEAST MOST
within() {
    awk "BEGIN { exit !($1 >= $2 && $1 <= $3) }" || fail "$1 is not between $2 and $3"
}
