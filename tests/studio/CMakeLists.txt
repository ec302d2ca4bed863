wilco_tests(USES studio)
