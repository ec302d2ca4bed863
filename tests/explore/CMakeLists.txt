wilco_tests(USES analysis LINKS runtime_support)
