# What all commands have in common: help, wrong usage and exit statuses.
. "$(dirname "$0")/../support/support.sh"

# Prints the commands that a help text lists.
listed() {
    sed -n '/^Commands:/,/^$/s/^  \([a-z][a-z-]*\).*/\1/p' stdout
}

check_help() {
    run 0 wilco "$@" --help
    contains stdout "Usage: wilco $*"
    contains stdout 'Example:'
    for name in $(listed); do
        check_help "$@" "$name"
    done
}

every_command_has_help_with_an_example() {
    check_help
    run 0 wilco help build
    contains stdout '-o, --output PATH'
}

the_version_is_the_runtimes() {
    run 0 wilco --version
    contains "$SOURCE/include/wilco.h" "WILCO_VERSION \"$(sed 's/^wilco //' stdout)\""
}

refused() {
    message=$1
    shift
    run 2 wilco "$@"
    contains stderr "$message"
    equal "$(cat stdout)" ''
}

wrong_usage_says_what_to_type() {
    refused 'Commands:'
    refused 'no command `biuld`; did you mean `build`?' biuld --watch
    refused 'did you mean `--strict`?' check --stirct
    refused '--output needs a value' build -o
    refused '--header needs a value' build --header --watch
    refused '--json takes no value' check --json=yes
    refused 'FOLDER is missing' new
    refused '`b` is one argument too many' check a b
}

options_go_anywhere_and_end_at_two_dashes() {
    run 0 wilco new -- -odd
    run 0 wilco build --output=a.pack ./-odd
    run 0 wilco build ./-odd -ob.pack
    cmp a.pack b.pack
}

output_that_cannot_be_written_is_a_failure() {
    if wilco --help >/dev/full 2>stderr; then
        fail 'it did not notice'
    fi
    contains stderr 'cannot write the output'
}

run_tests every_command_has_help_with_an_example the_version_is_the_runtimes \
    wrong_usage_says_what_to_type options_go_anywhere_and_end_at_two_dashes \
    output_that_cannot_be_written_is_a_failure
