wilco_tests(USES compiler story script catalog PACKAGES icu-i18n)
