// The vftable that every RTTI type descriptor points to.
//
// This ABI has no key functions: a vftable comes with a constructor, so this private view of the
// class has one. The file is compiled without RTTI, which makes the vftable a plain symbol.
class type_info {
public:
  type_info();
  virtual ~type_info() noexcept;
};

type_info::type_info() = default;
type_info::~type_info() noexcept = default;

// An SLIST_HEADER, on which vcruntime keeps the names that it has undecorated.
struct alignas(16) __type_info_node {
  void *header[2];
};

__type_info_node __type_info_root_node;
