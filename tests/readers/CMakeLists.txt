wilco_tests(USES player project readers script story)
