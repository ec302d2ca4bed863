wilco_tests(USES script story)
