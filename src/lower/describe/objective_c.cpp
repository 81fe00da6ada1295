// Describing Objective-C's classes, protocols and methods.
#include "lower/describe/describer.h"
#include "lower/symbols/prototype.h"
#include "lower/types/interfaces.h"
#include "lower/types/records.h"

namespace tenon::lower {
namespace {

std::string ivarAccessName(const clang::ObjCIvarDecl *ivar) {
  if (ivar->getCanonicalAccessControl() == clang::ObjCIvarDecl::Private)
    return "private";
  return ivar->getCanonicalAccessControl() == clang::ObjCIvarDecl::Protected ? "protected"
                                                                             : "public";
}

void addIvarSpans(Describer &describer, std::vector<described::Span> &spans,
                  const clang::ObjCInterfaceDecl *interface) {
  if (const clang::ObjCInterfaceDecl *superclass = interface->getSuperClass())
    addIvarSpans(describer, spans, superclass);
  for (const auto [index, ivar] : llvm::enumerate(ivarsOf(interface))) {
    const abi::Field &field = importIvar(describer.unit, ivar);
    spans.push_back({described::Span::Kind::Field, field.bitOffset,
                     field.bitWidth.value_or(field.type->size * 8), describer.idOf(interface),
                     static_cast<described::Id>(index)});
  }
}

/// The GNU runtime's variables have fixed offsets, which each subclass compiles in.
void describeObjects(Describer &describer, described::Record &record,
                     const clang::ObjCInterfaceDecl *interface) {
  const abi::Record &model = importInterface(describer.unit, interface);
  record.size = record.sizeAsBase = model.layout.size;
  record.alignment = model.layout.alignment;
  if (const clang::ObjCInterfaceDecl *superclass = interface->getSuperClass())
    record.bases.push_back({.record = describer.idOf(superclass), .access = "public"});
  for (const clang::ObjCIvarDecl *ivar : ivarsOf(interface)) {
    const abi::Field &field = importIvar(describer.unit, ivar);
    record.fields.push_back(fieldOf(describer, field, field.bitOffset));
    record.fields.back().access = ivarAccessName(ivar);
  }
  addIvarSpans(describer, record.spans, interface);
  // A subclass's variables start where these end, which may be short of the size.
  if (!record.spans.empty())
    record.sizeAsBase =
        llvm::divideCeil(record.spans.back().bitOffset + record.spans.back().bitSize, 8);
  record.spans = withPadding(record.spans, record.size * 8);
  record.uses = {.size = true, .allFields = false, .tables = false, .derivation = true};
  if (!record.isForeign &&
      interface->getASTContext().getLangOpts().ObjCRuntime.getKind() == clang::ObjCRuntime::GCC)
    record.symbols.push_back("__objc_class_name_" + record.name);
}

} // namespace

void describeContainer(Describer &describer, described::Record &record,
                       const clang::ObjCContainerDecl *decl) {
  const auto *interface = llvm::dyn_cast<clang::ObjCInterfaceDecl>(decl);
  const auto *protocol = llvm::dyn_cast<clang::ObjCProtocolDecl>(decl);
  const clang::ObjCContainerDecl *definition = protocol ? protocol->getDefinition() : nullptr;
  if (interface)
    definition = interface->getDefinition();
  describer.identify(record, definition ? definition : decl);
  record.keyword = interface ? "@interface" : "@protocol";
  // A protocol may have the name of a class.
  if (protocol)
    record.name = "<" + record.name + ">";
  if (!definition)
    return;
  record.isForeign = !describer.files.isOwn(definition);
  llvm::SmallPtrSet<clang::ObjCProtocolDecl *, 8> conformed;
  describer.unit.ast.CollectInheritedProtocols(definition, conformed);
  for (const clang::ObjCProtocolDecl *each : conformed)
    if (each != decl->getCanonicalDecl())
      record.protocols.push_back(each->getNameAsString());
  llvm::sort(record.protocols);
  if (interface)
    describeObjects(describer, record, interface->getDefinition());
  if (record.isSelected || (protocol && !record.isForeign))
    for (const clang::ObjCMethodDecl *method : definition->methods())
      record.methods.push_back(describer.idOf(method));
}

void describeMessage(Describer &describer, described::Function &function,
                     const clang::ObjCMethodDecl *method) {
  clang::ASTContext &ast = describer.unit.ast;
  const auto *protocol = llvm::dyn_cast<clang::ObjCProtocolDecl>(method->getDeclContext());
  const clang::ObjCContainerDecl *owner = protocol;
  if (!owner)
    owner = method->getClassInterface();
  describer.identify(function, method);
  function.kind = described::Function::Kind::Message;
  function.record = describer.idOf(owner);
  function.scope =
      protocol ? "<" + owner->getNameAsString() + ">::" : owner->getNameAsString() + "::";
  const std::string selector =
      (method->isInstanceMethod() ? "-" : "+") + method->getSelector().getAsString();
  function.name = function.scope + selector;
  function.signature = {selector, selector};
  function.access = "public";
  function.isPure = protocol && !method->isOptional();
  if (describer.reach)
    describeContract(function, method, method->parameters());
  if (const clang::ObjCPropertyDecl *property =
          method->isPropertyAccessor() && method->param_size() == 1 ? method->findPropertyDecl()
                                                                    : nullptr;
      property && property->isRetaining())
    function.promises.emplace_back("retaining");

  llvm::SmallVector<clang::QualType> passed{ast.getObjCIdType(), ast.getObjCSelType()};
  llvm::SmallVector<llvm::StringRef> names{"self", "_cmd"};
  for (const clang::ParmVarDecl *parameter : method->parameters()) {
    passed.push_back(parameter->getType());
    names.push_back(parameter->getName());
  }
  clang::FunctionProtoType::ExtProtoInfo details;
  details.Variadic = method->isVariadic();
  const clang::QualType type = ast.getFunctionType(method->getReturnType(), passed, details);
  std::optional<described::Call> call =
      describeCall(describer, type->castAs<clang::FunctionType>());
  if (call)
    for (auto [argument, name] : llvm::zip(call->arguments, names))
      argument.name = name;
  function.entryPoints.push_back({.variant = "", .symbol = "", .call = std::move(call)});
}

} // namespace tenon::lower
