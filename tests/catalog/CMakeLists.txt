wilco_tests(USES catalog)
