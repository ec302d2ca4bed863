wilco_library(USES script story catalog compiler lines)
