#include "layout/optimize/guards/known_words.h"

#include <algorithm>
#include <bitset>
#include <vector>

#include "layout/support/lists.h"
#include "layout/support/text.h"

namespace clrlayout::optimize {
namespace {

/// A set of names. An entry that begins with `*` matches every name that has the rest of it anywhere.
class WordList {
 public:
  explicit WordList(std::string_view entries) {
    for (const std::string_view entry : split(entries, " ")) {
      if (entry.starts_with('*')) {
        fragments_.push_back(entry.substr(1));
        fragmentStarts_.set(hashOfPair(entry[1], entry[2]));
      } else {
        words_.push_back(entry);
        wordShapes_.set(hashOfShape(entry));
      }
    }
  }

  bool has(std::string_view word) const {
    if (word.empty()) return false;
    if (wordShapes_[hashOfShape(word)] && contains(words_, word)) return true;
    for (std::size_t at = 0; !fragments_.empty() && at + 1 < word.size(); ++at) {
      const auto startsHere = [&](std::string_view fragment) { return word.substr(at).starts_with(fragment); };
      if (fragmentStarts_[hashOfPair(word[at], word[at + 1])] && std::ranges::any_of(fragments_, startsHere))
        return true;
    }
    return false;
  }

 private:
  static constexpr std::size_t kBits = 4096;

  static std::size_t hashOfPair(char first, char second) {
    return ((static_cast<std::size_t>(first) * 61) + static_cast<std::size_t>(second)) % kBits;
  }

  static std::size_t hashOfShape(std::string_view word) {
    return (hashOfPair(word.front(), word.back()) + (word.size() * 397)) % kBits;
  }

  std::vector<std::string_view> words_;
  std::vector<std::string_view> fragments_;
  /// Every word of the source is looked up, and few are found. These rule most of them out without a comparison.
  std::bitset<kBits> wordShapes_;
  std::bitset<kBits> fragmentStarts_;
};

std::string_view withoutAttributeSuffix(std::string_view name) {
  constexpr std::string_view kSuffix = "Attribute";
  return name.ends_with(kSuffix) ? name.substr(0, name.size() - kSuffix.size()) : name;
}

}  // namespace

std::optional<Hazard> hazardOfWord(std::string_view word) {
  static const WordList nativeCode(
      "extern DllImport LibraryImport UnmanagedFunctionPointer UnmanagedCallersOnly MonoPInvokeCallback ComImport "
      "ComVisible InterfaceType GeneratedComInterface CustomMarshaller NativeMarshalling ICustomMarshaler");
  static const WordList rawBytes(
      // The language.
      "sizeof fixed stackalloc unmanaged __makeref __refvalue __arglist "
      // The framework.
      "Unsafe UnsafeAccessor LoadUnsafe StoreUnsafe "
      "MemoryMarshal Marshal NativeMemory GCHandle *GCHandle TypedReference SizeOf OffsetOf AsBytes AsPointer "
      "BitCast ReadUnaligned WriteUnaligned StructureToPtr PtrToStructure ToPointer Pin MemoryHandle "
      "GetPinnableReference AddrOfPinnedObject *DelegateForFunctionPointer GetFunctionPointerForDelegate "
      // Mapped files.
      "*MemoryMapped *UnmanagedMemory SafeBuffer CreateViewAccessor AcquirePointer ReadArray WriteArray "
      // Unity's collections and the .NET Community Toolkit.
      "UnsafeUtility *GetUnsafe "
      "*Reinterpret *Dangerous ConvertExistingDataToNativeArray GetRawTextureData LoadRawTextureData "
      // Buffers that a GPU reads, and the methods that fill them.
      "ComputeBuffer GraphicsBuffer VertexBuffer DynamicVertexBuffer IndexBuffer ConstantBuffer UniformBuffer "
      "StructuredBuffer SetVertexBufferData "
      "DeviceBuffer ReadOnlyBuffer ReadWriteBuffer IVertexType SetData GetData GetVertexData SetBufferData "
      "BufferData BufferSubData NamedBufferData NamedBufferSubData BufferStorage UpdateBuffer UpdateSubresource "
      "LockBufferForWrite");
  static const WordList serializer(
      "*erializ *erialis *Json *Bson *Yaml *Csv *MemoryPack *MessagePack BinaryFormatter FormatterServices "
      "GetFields GetProperties GetMembers GetRuntimeFields GetRuntimeProperties DeclaredFields DeclaredProperties "
      "DeclaredMembers FindMembers TypeDescriptor MetadataToken FieldHandle");
  if (nativeCode.has(withoutAttributeSuffix(word))) return Hazard::NativeCode;
  if (rawBytes.has(word)) return Hazard::RawBytes;
  if (serializer.has(word)) return Hazard::Serializer;
  return std::nullopt;
}

std::span<const std::string_view> everydayHazardMembers() {
  static const std::vector<std::string_view> names = split(
      "Read TryRead Write TryWrite Cast As AsRef Add AddByteOffset ByteOffset Copy CopyBlock CopyBlockUnaligned "
      "InitBlock CreateSpan CreateReadOnlySpan GetReference GetArrayDataReference",
      " ");
  return names;
}

bool hidesItsType(std::string_view typeName) {
  static const WordList types("object Object dynamic ValueType Array ArrayList Hashtable Type TypeInfo Delegate");
  return types.has(typeName);
}

bool isHarmlessAttribute(std::string_view name) {
  static const WordList attributes(
      // For the compiler and the JIT.
      "Obsolete Experimental CLSCompliant Conditional MethodImpl SkipLocalsInit IndexerName SetsRequiredMembers "
      "OverloadResolutionPriority CollectionBuilder ThreadStatic StackTraceHidden "
      // For debuggers and editors.
      "DebuggerDisplay DebuggerBrowsable DebuggerHidden DebuggerStepThrough DebuggerNonUserCode DebuggerTypeProxy "
      "EditorBrowsable ExcludeFromCodeCoverage "
      // For analyzers.
      "SuppressMessage UnconditionalSuppressMessage Pure AllowNull DisallowNull MaybeNull NotNull NotNullIfNotNull "
      "MemberNotNull MemberNotNullWhen DoesNotReturn UnscopedRef SupportedOSPlatform UnsupportedOSPlatform "
      "CanBeNull PublicAPI UsedImplicitly");
  return attributes.has(withoutAttributeSuffix(name));
}

bool isHarmlessBaseType(std::string_view name) {
  static const WordList types(
      "object Object IEquatable IComparable IStructuralEquatable IStructuralComparable IComparer IEqualityComparer "
      "IDisposable IAsyncDisposable ICloneable IFormattable ISpanFormattable IUtf8SpanFormattable IParsable "
      "ISpanParsable IUtf8SpanParsable IEnumerable IEnumerator IAsyncEnumerable IAsyncEnumerator ICollection IList "
      "IReadOnlyCollection IReadOnlyList INotifyCompletion ICriticalNotifyCompletion");
  return types.has(name);
}

}  // namespace clrlayout::optimize
