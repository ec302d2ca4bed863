wilco_library(PACKAGES jansson libutf8proc LINKS Threads::Threads)
