# Sheets survive being opened and saved by LibreOffice. Skipped where it is not installed.
. "$(dirname "$0")/../support/support.sh"

command -v soffice >/dev/null || exit 77

# resave FILE FORMAT: writes it again in saved/.
resave() {
    soffice "-env:UserInstallation=file://$tests_folder/profile" --headless \
        ${3:+"--infilter=$3"} --convert-to "$2" --outdir saved "$1" >/dev/null 2>&1
}

sheets_come_back_unchanged() {
    cat >story.wilco <<'STORY'
cast A
event Go
on Go
    A: =1+1 #id:0042
    A: - Two; "or" three, #id:12e3
    A: @you #id:1.10
    A: +1 _x0041_ #id:1.1
STORY
    printf 'id\tde\n0042\t=2+2\n12e3\t- Zwei; „oder“ "drei",\n1.10\t@dich\\n😀\n1.1\t+1 _x0042_\n' >in.tsv
    run 0 wilco locale import in.tsv --lang de
    mv locale/de.po expected.po
    mkdir out
    cp expected.po locale/de.po
    run 0 wilco locale export -o out/book.xlsx
    run 0 wilco locale export -o out/text.csv
    resave out/book.xlsx xlsx
    resave out/book.xlsx 'csv:Text - txt - csv (StarCalc):59,34,65535'
    resave out/text.csv xlsx 'CSV:44,34,76'
    for file in saved/book.xlsx saved/book.csv saved/text.xlsx; do
        rm locale/de.po
        run 0 wilco locale import "$file"
        cmp locale/de.po expected.po
    done
}

run_tests sheets_come_back_unchanged
