wilco_tests(USES player)
