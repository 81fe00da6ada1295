-include settings.mk *.d

.DEFAULT_GOAL = main
CPPFLAGS += -MMD -MP

main: main.o area.o
	$(CXX) $(LDFLAGS) $^ -o $@
