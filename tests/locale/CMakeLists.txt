wilco_tests(USES locale)
