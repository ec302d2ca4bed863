wilco_library(USES script PACKAGES expat jansson)
