wilco_tests(USES analysis)
