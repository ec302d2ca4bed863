wilco_library(USES script catalog project lines PACKAGES sndfile libebur128 samplerate)
