wilco_library(USES script)
