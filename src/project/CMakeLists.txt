wilco_library(USES script readers story catalog compiler)
