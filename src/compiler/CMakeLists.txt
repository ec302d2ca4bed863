wilco_library(USES script story catalog)
