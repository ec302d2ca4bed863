wilco_tests(USES voice)
