PG_CONFIG ?= pg_config
export PG_CONFIG

override srcdir := $(patsubst %/,%,$(dir $(firstword $(MAKEFILE_LIST))))

# These goals set up what they need, so they run without PGXS. Each is a script of its name.
SCRIPTED = demo test bench bench-full fuzz valgrind lint dist deb

ifneq ($(filter $(SCRIPTED),$(MAKECMDGOALS)),)

.NOTPARALLEL:
.PHONY: $(MAKECMDGOALS)
$(SCRIPTED):
	@MAKEFLAGS= $(srcdir)/scripts/$@ $(ARGS)
$(filter-out $(SCRIPTED),$(MAKECMDGOALS)):
	@$(MAKE) -f $(srcdir)/Makefile $@

else

EXTENSION = ulid ulid_typeid
EXTVERSION := $(shell $(srcdir)/scripts/version)
MODULE_big = ulid
OBJS := $(patsubst $(srcdir)/%.cpp,%.o,$(sort $(shell find $(srcdir)/src -name '*.cpp')))
# The update scripts are installed as they are. The install scripts are expanded from their sources.
DATA := $(patsubst $(srcdir)/%,%,$(wildcard $(srcdir)/src/pg/versions/*.sql $(srcdir)/src/portable/*.sql))
DATA_built = $(EXTENSION:=--$(EXTVERSION).sql)
EXTRA_CLEAN = .build-flags $(OBJS:.o=.d) precompiled.* kinds.inc

# setup.sql comes first. The other tests are independent of each other.
REGRESS := setup $(filter-out setup,$(sort $(basename $(notdir $(wildcard $(srcdir)/sql/*.sql)))))
REGRESS_OPTS = --inputdir=$(srcdir) --encoding=UTF8 --no-locale

PKG_CONFIG ?= pkg-config
SODIUM_FLAGS := $(shell $(PKG_CONFIG) --cflags libsodium)
SODIUM_LIBRARIES := $(shell $(PKG_CONFIG) --libs libsodium)

PG_CPPFLAGS = -I. -I$(srcdir)/src -isystem $(includedir_server) -idirafter $(srcdir)/src/pg/server/stand_in $(SODIUM_FLAGS)
# With these, nothing calls the C++ runtime, and the server's --as-needed leaves it out.
PG_CXXFLAGS = -std=c++17 -fno-exceptions -fno-rtti -fno-threadsafe-statics -fvisibility=hidden -MMD -MP \
	-Wextra -Wno-missing-designated-field-initializers -Wno-register -Wno-unknown-warning-option $(EXTRA_CXXFLAGS)
SHLIB_LINK = $(SODIUM_LIBRARIES)

override with_llvm = no
# PGXS names its dependency files after the base name alone, so the compiler writes ours.
override autodepend =
# Only sources are looked up in the source tree, never the objects of a build there.
override VPATH =
vpath %.cpp $(srcdir)
vpath %.control $(srcdir)

PGXS := $(shell $(PG_CONFIG) --pgxs)
ifeq ($(wildcard $(PGXS)),)
$(error PostgreSQL's development files were not found: install them, or set PG_CONFIG)
endif
include $(PGXS)
-include $(OBJS:.o=.d) precompiled.hpp.d

# A relocated server, such as conda's, names the compiler of the machine that built it.
ifeq ($(shell command -v $(firstword $(CXX))),)
CXX = c++
endif
override CXXFLAGS := $(filter-out -fexcess-precision=standard -fno-merge-constants,$(CXXFLAGS))
override COMPILER = $(CXX) $(CXXFLAGS)

# Another server or compiler rebuilds everything.
BUILD_FLAGS := $(VERSION) $(includedir_server) $(CXX) $(EXTRA_CXXFLAGS)
$(OBJS): .build-flags
.build-flags: FORCE
	@$(CXX) $(CXXFLAGS) -MF - -dM -E -x c++ /dev/null | grep -q __LP64__ || \
		{ echo 'ulid needs a 64-bit compiler, with which the server passes times by value.' >&2; exit 1; }
	@[ -n '$(SODIUM_LIBRARIES)' ] || \
		{ echo 'ulid needs pkg-config, and the development files of libsodium.' >&2; exit 1; }
	@mkdir -p $(sort $(dir $(OBJS)))
	@echo '$(BUILD_FLAGS)' | cmp -s - $@ || echo '$(BUILD_FLAGS)' > $@
.PHONY: FORCE

# Most of a file's compile time would go into PostgreSQL's headers, so they are compiled once.
precompiled.hpp.gch: .build-flags
	echo '#include "pg/server/postgres_api.hpp"' > precompiled.hpp
	$(COMPILE.cc) -x c++-header -o $@ precompiled.hpp
$(filter src/pg/%,$(OBJS)): %.o: %.cpp precompiled.hpp.gch
	$(COMPILE.cc) -include precompiled.hpp -o $@ $<

# Other extensions are named ulid too, and their users' data cannot be read with our files.
installdirs installdirs-lib uninstall-lib: refuse-to-replace
.PHONY: refuse-to-replace
refuse-to-replace:
	@$(srcdir)/scripts/check-destination '$(DESTDIR)$(pkglibdir)' '$(DESTDIR)$(datadir)/extension'

EXPAND = awk -v directory=$(srcdir)/src/pg -f $(srcdir)/src/pg/expand.awk
$(DATA_built) kinds.inc: $(shell find $(srcdir)/src -name '*.sql' -o -name '*.awk')
%--$(EXTVERSION).sql: $(srcdir)/src/pg/%.sql
	$(EXPAND) $< > $@

# The queries that describe a table are compiled into the library.
src/pg/live_tables/handover.o: kinds.inc
kinds.inc:
	queries=$$($(EXPAND) $(srcdir)/src/pg/live_tables/kinds.sql) && \
		printf '%s\n' "$$queries" | awk -f $(srcdir)/src/pg/live_tables/embed.awk > $@
.DELETE_ON_ERROR:

endif
