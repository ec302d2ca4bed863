wilco_library(USES script story catalog PACKAGES expat libzip xlsxwriter)
