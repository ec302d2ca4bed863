wilco_library(USES analysis)
