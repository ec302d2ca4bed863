wilco_tests(USES lines)
