wilco_library(USES project)
