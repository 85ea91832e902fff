using System.Reflection;
using System.Reflection.Metadata;
using System.Reflection.Metadata.Ecma335;
using System.Reflection.PortableExecutable;

namespace KataJudge;

/// <summary>What the entry's compiled code declares, and what it uses of the library.</summary>
internal sealed class Footprint
{
    /// <summary>Namespaces in which a case can leave nothing for the next. The lists below hold the exceptions.</summary>
    private static readonly string[] Stateless =
    [
        "", "System", "System.Collections", "System.Collections.Concurrent", "System.Collections.Frozen", "System.Collections.Generic",
        "System.Collections.Immutable", "System.Collections.ObjectModel", "System.Diagnostics", "System.Globalization",
        "System.IO", "System.Linq", "System.Numerics", "System.Runtime.CompilerServices", "System.Runtime.InteropServices",
        "System.Security.Permissions", "System.Text", "System.Text.RegularExpressions",
    ];
    /// <summary>Classes of other namespaces that keep nothing, and those of these namespaces that do.</summary>
    private static readonly string[] Harmless = ["Interlocked", "Lock", "Monitor", "Volatile"];
    private static readonly string[] Stateful = ["AppContext", "AppDomain", "GCHandle", "Marshal", "NativeLibrary", "NativeMemory", "Trace"];
    /// <summary>Classes that keep only what a member with such a name gives them.</summary>
    private static readonly string[] WithSettings = ["Console", "CultureInfo", "Debug", "Directory", "Encoding", "Environment", "GC", "Regex", "String"];
    private static readonly string[] Setters = ["set", "add", "Register", "Intern", "TryStart"];

    /// <summary>Each constructor that it calls, as its class and whether it has parameters.</summary>
    private readonly HashSet<string> constructors = [];

    public Footprint(Assembly entry)
    {
        using var file = new PEReader(File.OpenRead(entry.Location));
        var metadata = file.GetMetadataReader();
        ReachesLibraryState = metadata.GetTableRowCount(TableIndex.ImplMap) > 0 || Members.WrittenTypes(entry).Any(HasFinalizer);
        foreach (var handle in metadata.TypeReferences)
        {
            var type = metadata.GetTypeReference(handle);
            var name = metadata.GetString(type.Name);
            // A nested type has no namespace, and the type around it is listed too.
            var isKnown = Stateless.Contains(metadata.GetString(type.Namespace)) || Harmless.Contains(name)
                || name.EndsWith("Attribute", StringComparison.Ordinal);
            ReachesLibraryState |= !isKnown || Stateful.Contains(name);
        }
        foreach (var handle in metadata.MemberReferences)
        {
            var member = metadata.GetMemberReference(handle);
            if (member.Parent.Kind != HandleKind.TypeReference)
            {
                continue;
            }
            var owner = metadata.GetString(metadata.GetTypeReference((TypeReferenceHandle)member.Parent).Name);
            var name = metadata.GetString(member.Name);
            ReachesLibraryState |= WithSettings.Contains(owner) && Setters.Any(setter => name.StartsWith(setter, StringComparison.OrdinalIgnoreCase));
            if (name == ".ctor")
            {
                // A signature's second byte counts the parameters.
                constructors.Add($"{owner} {metadata.GetBlobBytes(member.Signature)[1] > 0}");
            }
        }
    }

    /// <summary>Whether a case could leave something that a new copy does not clear. It errs toward yes, which only costs time.</summary>
    public bool ReachesLibraryState { get; }

    public bool Constructs(Type type, bool withArguments) => constructors.Contains($"{type.Name} {withArguments}");

    private static bool HasFinalizer(Type type) => type.GetMethod("Finalize", Members.OfInstance | BindingFlags.DeclaredOnly, []) != null;
}
