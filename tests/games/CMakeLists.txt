wilco_tests()
