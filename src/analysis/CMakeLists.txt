wilco_library(USES player)
