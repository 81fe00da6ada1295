// The tables that GCC's libobjc reads, and rewrites in place, when a module is loaded.
#include "emit/objc/gcc_runtime.h"

#include "abi/model/model.h"

namespace tenon::emit::objc {
namespace {

constexpr uint64_t moduleVersion = 8;
/// What a protocol has for a class until it is loaded.
constexpr uint64_t protocolVersion = 2;
constexpr uint64_t infoIsClass = 1;
constexpr uint64_t infoIsMetaclass = 2;
/// The words of a class that the runtime knows. GNUstep's extension, with the properties, follows.
constexpr uint64_t classWords = 13;
constexpr uint64_t extendedClassWords = 16;

} // namespace

llvm::Constant *GccRuntime::number(unsigned bits, uint64_t value) const {
  return llvm::ConstantInt::get(llvm::Type::getIntNTy(module_.context, bits), value);
}

llvm::Constant *GccRuntime::word(uint64_t value) const {
  return llvm::ConstantInt::get(module_.sizeType(), value);
}

llvm::Constant *GccRuntime::text(llvm::StringRef characters) {
  llvm::Constant *&known = texts_[characters];
  if (!known) {
    llvm::Constant *image = llvm::ConstantDataArray::getString(module_.context, characters);
    auto *global = new llvm::GlobalVariable(module_.ir, image->getType(), true,
                                            llvm::GlobalValue::PrivateLinkage, image, ".objc.text");
    global->setUnnamedAddr(llvm::GlobalValue::UnnamedAddr::Global);
    global->setAlignment(llvm::Align(1));
    known = global;
  }
  return known;
}

llvm::Constant *GccRuntime::textOrNull(llvm::StringRef characters) {
  return characters.empty() ? null() : text(characters);
}

llvm::GlobalVariable *GccRuntime::record(const llvm::Twine &name, Constants fields) {
  llvm::Constant *image = llvm::ConstantStruct::getAnon(fields);
  auto *global = new llvm::GlobalVariable(module_.ir, image->getType(), false,
                                          llvm::GlobalValue::PrivateLinkage, image, name);
  global->setAlignment(module_.ir.getDataLayout().getPointerABIAlignment(0));
  return global;
}

/// Null if there are no entries.
llvm::Constant *GccRuntime::list(const llvm::Twine &name, Constants header, Constants entries) {
  if (entries.empty())
    return null();
  llvm::SmallVector<llvm::Constant *, 4> fields(header);
  fields.push_back(llvm::ConstantArray::get(
      llvm::ArrayType::get(entries[0]->getType(), entries.size()), entries));
  return record(name, fields);
}

llvm::Constant *GccRuntime::methodList(llvm::ArrayRef<Method> methods) {
  llvm::SmallVector<llvm::Constant *> entries;
  for (const Method &method : methods)
    entries.push_back(llvm::ConstantStruct::getAnon(
        {text(method.selector.name), text(method.selector.types), method.implementation}));
  return list(".objc.methods", {null(), number(32, entries.size())}, entries);
}

llvm::Constant *GccRuntime::declarationList(llvm::ArrayRef<Method> methods) {
  llvm::SmallVector<llvm::Constant *> entries;
  for (const Method &method : methods)
    entries.push_back(
        llvm::ConstantStruct::getAnon({text(method.selector.name), text(method.selector.types)}));
  return list(".objc.declarations", number(32, entries.size()), entries);
}

llvm::Constant *GccRuntime::ivarList(llvm::ArrayRef<Ivar> ivars) {
  llvm::SmallVector<llvm::Constant *> entries;
  for (const Ivar &ivar : ivars)
    entries.push_back(
        llvm::ConstantStruct::getAnon({text(ivar.name), text(ivar.type), number(32, ivar.offset)}));
  return list(".objc.ivars", number(32, entries.size()), entries);
}

llvm::Constant *GccRuntime::propertyList(llvm::ArrayRef<Property> properties) {
  llvm::SmallVector<llvm::Constant *> entries;
  for (const Property &property : properties) {
    const uint32_t flags = (property.attributes & 0xFFU) | (property.isSynthesized ? 0x100U : 0) |
                           (property.isDynamic ? 0x200U : 0) | (property.attributes & 0x3F00U) << 2;
    entries.push_back(llvm::ConstantStruct::getAnon(
        {text(property.name), number(32, flags), textOrNull(property.getter.name),
         textOrNull(property.getter.types), textOrNull(property.setter.name),
         textOrNull(property.setter.types)}));
  }
  return list(".objc.properties", {number(32, entries.size()), null()}, entries);
}

llvm::Constant *GccRuntime::protocolList(Constants protocols) {
  return list(".objc.protocols", {null(), word(protocols.size())}, protocols);
}

llvm::Constant *GccRuntime::selector(const Selector &selector) {
  llvm::GlobalVariable *&known = selectors_[{selector.name, selector.types}];
  if (!known)
    known = record(".objc.selector", null());
  return known;
}

llvm::Constant *GccRuntime::constantString(llvm::StringRef characters, llvm::StringRef className) {
  if (className.empty())
    className = "NXConstantString";
  llvm::Constant *&known = strings_[{text(characters), text(className)}];
  if (!known) {
    known = record(".objc.string", {null(), text(characters), number(32, characters.size())});
    instances_[className.str()].push_back(known);
  }
  return known;
}

llvm::Constant *GccRuntime::defineProtocol(const Protocol &protocol) {
  llvm::Constant *defined = record(
      ".objc.protocol." + protocol.name,
      {llvm::ConstantExpr::getIntToPtr(word(protocolVersion), pointer_), text(protocol.name),
       protocolList(protocol.protocols), declarationList(protocol.required.instanceMethods),
       declarationList(protocol.required.classMethods),
       declarationList(protocol.optional.instanceMethods),
       declarationList(protocol.optional.classMethods), propertyList(protocol.required.properties),
       propertyList(protocol.optional.properties)});
  instances_["Protocol"].push_back(defined);
  return defined;
}

/// The class's methods refer to it before it is defined.
llvm::GlobalVariable *GccRuntime::classRecord(llvm::StringRef name, bool isMeta) {
  return module_.ir.getOrInsertGlobal(((isMeta ? ".objc.metaclass." : ".objc.class.") + name).str(),
                                      llvm::ArrayType::get(pointer_, extendedClassWords));
}

/// Classes are found by name at run time. These symbols exist only to guide the linker.
llvm::GlobalVariable *GccRuntime::linkSymbol(const llvm::Twine &name) {
  return module_.ir.getOrInsertGlobal(name.str(), pointer_);
}

void GccRuntime::requireClass(llvm::StringRef name) {
  llvm::GlobalVariable *reference = linkSymbol("__objc_class_ref_" + name);
  reference->setInitializer(linkSymbol("__objc_class_name_" + name));
  reference->setLinkage(llvm::GlobalValue::WeakAnyLinkage);
  reference->setVisibility(llvm::GlobalValue::HiddenVisibility);
}

void GccRuntime::defineClass(const Class &description) {
  const auto slot = [&](uint64_t value) {
    return llvm::ConstantExpr::getIntToPtr(word(value), pointer_);
  };
  llvm::Constant *protocols = protocolList(description.protocols);
  const Members &members = description.members;
  for (const bool isMeta : {true, false}) {
    llvm::GlobalVariable *global = classRecord(description.name, isMeta);
    llvm::Constant *const runtimeOwn = null();
    const std::array<llvm::Constant *, extendedClassWords> words{
        isMeta ? runtimeOwn : classRecord(description.name, /*isMeta=*/true),
        textOrNull(description.superclass),
        text(description.name),
        /*version*/ slot(0),
        slot(isMeta ? infoIsMetaclass : infoIsClass),
        slot(isMeta ? classWords * module_.model.target().pointerSize : description.instanceSize),
        isMeta ? null() : ivarList(description.ivars),
        methodList(isMeta ? members.classMethods : members.instanceMethods),
        runtimeOwn,
        runtimeOwn,
        runtimeOwn,
        protocols,
        runtimeOwn,
        /*the extension's version*/ slot(1),
        /*ivar offsets*/ null(),
        isMeta ? null() : propertyList(members.properties)};
    global->setInitializer(
        llvm::ConstantArray::get(llvm::cast<llvm::ArrayType>(global->getValueType()), words));
    global->setLinkage(llvm::GlobalValue::PrivateLinkage);
  }
  classes_.push_back(classRecord(description.name, /*isMeta=*/false));
  linkSymbol("__objc_class_name_" + description.name)->setInitializer(null());
  if (!description.superclass.empty())
    requireClass(description.superclass);
}

bool GccRuntime::defines(llvm::StringRef className) const {
  const llvm::GlobalValue *symbol =
      module_.ir.getNamedValue(("__objc_class_name_" + className).str());
  return symbol && !symbol->isDeclaration();
}

void GccRuntime::defineCategory(const Category &category) {
  categories_.push_back(record(".objc.category", {text(category.name), text(category.className),
                                                  methodList(category.members.instanceMethods),
                                                  methodList(category.members.classMethods),
                                                  protocolList(category.protocols)}));
}

/// A selector is the address of an entry, whose name the runtime replaces by a number.
llvm::Constant *GccRuntime::selectorTable() {
  llvm::SmallVector<llvm::Constant *> words;
  for (const auto &[selector, standIn] : selectors_)
    words.append({text(selector.first), textOrNull(selector.second)});
  words.append(2, null());
  llvm::Constant *table = list(".objc.selectors", {}, words);
  for (auto [index, entry] : llvm::enumerate(selectors_)) {
    entry.second->replaceAllUsesWith(
        llvm::ConstantExpr::getInBoundsGetElementPtr(pointer_, table, word(2 * index)));
    entry.second->eraseFromParent();
  }
  selectors_.clear();
  return table;
}

llvm::Constant *GccRuntime::staticInstances() {
  llvm::SmallVector<llvm::Constant *> groups;
  for (auto &[className, objects] : instances_) {
    objects.push_back(null());
    groups.push_back(list(".objc.instances", text(className), objects));
  }
  if (!groups.empty())
    groups.push_back(null());
  instances_.clear();
  return list(".objc.statics", {}, groups);
}

llvm::Function *GccRuntime::finish() {
  if (selectors_.empty() && instances_.empty() && classes_.empty() && categories_.empty())
    return nullptr;
  llvm::SmallVector<llvm::Constant *> definitions;
  llvm::append_range(definitions, classes_);
  llvm::append_range(definitions, categories_);
  definitions.push_back(staticInstances());
  llvm::Constant *selectorCount = word(selectors_.size());
  llvm::Constant *symbols = list(
      ".objc.symbols",
      {selectorCount, selectorTable(), number(16, classes_.size()), number(16, categories_.size())},
      definitions);
  classes_.clear();
  categories_.clear();
  const uint64_t moduleSize = uint64_t{4} * module_.model.target().pointerSize;
  llvm::Constant *description =
      record(".objc.module", {word(moduleVersion), word(moduleSize), text(""), symbols});

  llvm::Type *nothing = llvm::Type::getVoidTy(module_.context);
  auto *load = llvm::Function::createWithDefaultAttr(llvm::FunctionType::get(nothing, false),
                                                     llvm::GlobalValue::InternalLinkage, 0,
                                                     ".objc.load", &module_.ir);
  llvm::IRBuilder<> builder(llvm::BasicBlock::Create(module_.context, "entry", load));
  builder.CreateCall(module_.runtimeFunction("__objc_exec_class", nothing, pointer_), description);
  builder.CreateRetVoid();
  return load;
}

} // namespace tenon::emit::objc
