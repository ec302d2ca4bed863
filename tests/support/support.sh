# What every shell test reads first:
#
#     . "$(dirname "$0")/../support/support.sh"
#
#     a_new_story_has_no_errors() {
#         run 0 wilco new story
#         run 0 wilco check story
#         lacks stderr error
#     }
#
#     run_tests a_new_story_has_no_errors
#
# Each test runs in its own empty folder, under `set -e`. The script's argument is the program.

SOURCE=$(cd "$(dirname "$0")/../.." && pwd)
WILCO=$(realpath "${1:-${WILCO:-$SOURCE/build-dev/wilco}}")
export SOURCE WILCO

# A sanitizer's report must not pass for the status 1 of a story with errors.
export ASAN_OPTIONS="${ASAN_OPTIONS:-exitcode=99}" UBSAN_OPTIONS="${UBSAN_OPTIONS:-exitcode=99}"

wilco() {
    "$WILCO" "$@"
}

fail() {
    echo "$*" >&2
    exit 1
}

# run STATUS COMMAND...: leaves the command's output in the files `stdout` and `stderr`.
run() {
    expected_status=$1
    shift
    actual_status=0
    "$@" >stdout 2>stderr || actual_status=$?
    [ "$actual_status" = "$expected_status" ] ||
        fail "\`$*\` ended with $actual_status, not $expected_status: $(cat stdout stderr)"
}

# contains FILE TEXT
contains() {
    grep -qF -- "$2" "$1" || fail "$1 lacks \"$2\": $(cat "$1")"
}

# lacks FILE TEXT
lacks() {
    [ -f "$1" ] || fail "$1 is missing"
    ! grep -qF -- "$2" "$1" || fail "$1 has \"$2\": $(cat "$1")"
}

# equal ACTUAL EXPECTED
equal() {
    [ "$1" = "$2" ] || fail "got \"$1\", not \"$2\""
}

# eventually COMMAND...: waits, for up to a minute, until the command succeeds.
eventually() {
    for _ in $(seq 1200); do
        ("$@") 2>/dev/null && return
        sleep 0.05
    done
    "$@" || fail "never: $*"
}

# background COMMAND...: starts a program that is stopped when the test ends. Its id is in $!.
background() {
    "$@" &
    background_ids="${background_ids:-} $!"
    trap 'kill $background_ids 2>/dev/null || true' EXIT
}

run_tests() {
    tests_folder=$(mktemp -d)
    trap 'rm -rf "$tests_folder"' EXIT
    tests_status=0
    for test_name; do
        mkdir "$tests_folder/$test_name"
        # Not the condition of an `if`, where the shell would ignore `set -e`.
        set +e
        (
            set -e
            cd "$tests_folder/$test_name"
            "$test_name"
        )
        test_status=$?
        if [ $test_status = 0 ]; then
            echo "ok $test_name"
        else
            echo "not ok $test_name"
            tests_status=1
        fi
    done
    exit $tests_status
}
