wilco_library()
