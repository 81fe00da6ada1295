// Owns the facets that use_facet makes on demand, until this program or DLL ends.

namespace std {

class _Facet_base {
public:
  virtual ~_Facet_base() noexcept;
  virtual void _Incref() noexcept = 0;
  /// Gives the facet itself if that was the last reference to it.
  virtual _Facet_base *_Decref() noexcept = 0;
};

} // namespace std

namespace {

struct OwnedFacet {
  std::_Facet_base *facet;
  OwnedFacet *next;
};

OwnedFacet *newestFacet;

void releaseFacets() {
  while (OwnedFacet *owned = newestFacet) {
    newestFacet = owned->next;
    delete owned->facet->_Decref();
    delete owned;
  }
}

// A terminator runs after every static destructor, any of which may use a facet.
[[gnu::section(".CRT$XTU"), gnu::used]] void (*const terminator)() = releaseFacets;

} // namespace

namespace std {

/// The caller holds the lock of the locales, and adds the reference that is owned here.
void _Facet_Register(_Facet_base *facet) {
  newestFacet = new OwnedFacet{facet, newestFacet};
}

} // namespace std
