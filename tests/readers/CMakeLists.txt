wilco_tests(USES project readers script story)
