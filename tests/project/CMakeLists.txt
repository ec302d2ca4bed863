wilco_tests(USES project)
