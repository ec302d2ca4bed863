wilco_tests(USES runtime script story compiler)
target_sources(runtime_support PRIVATE ../compiler/stories.c)
