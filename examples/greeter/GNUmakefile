GNUSTEP_MAKEFILES ?= $(shell gnustep-config --variable=GNUSTEP_MAKEFILES)
include $(GNUSTEP_MAKEFILES)/common.make
TOOL_NAME = greeter
greeter_OBJC_FILES = greeter.m
include $(GNUSTEP_MAKEFILES)/tool.make
