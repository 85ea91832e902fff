package kata_judge;

import java.lang.reflect.Array;
import java.lang.reflect.Constructor;
import java.lang.reflect.Executable;
import java.lang.reflect.Method;
import java.lang.reflect.Type;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;

/** A method or a constructor, called as its language calls it: with variable arguments, or with Kotlin's default values. */
final class Invocation {
    final Executable code;
    /** Those that the arguments go to. */
    final Type[] parameters;
    /** 1 if the object comes before the arguments, as in an adapter or an extension, and otherwise 0. */
    private final int first;
    /** How many arguments go to a parameter of their own. The rest go in the last one, which is an array. */
    private final int single;
    /** Null unless parameters are left to their default values. */
    private final Executable withDefaults;

    private Invocation(Executable code, Type[] parameters, int first, int single, Executable withDefaults) {
        this.code = code;
        this.parameters = parameters;
        this.first = first;
        this.single = single;
        this.withDefaults = withDefaults;
    }

    /** With an argument for each parameter, whatever their number. */
    static Invocation plain(Executable code, int first) {
        Type[] all = code.getGenericParameterTypes();
        return new Invocation(code, Arrays.copyOfRange(all, first, all.length), first, all.length - first, null);
    }

    /** The plain call, and any other way to call it with `count` arguments. */
    static List<Invocation> ways(Executable code, int first, int count) {
        List<Invocation> ways = new ArrayList<>(List.of(plain(code, first)));
        Type[] own = ways.get(0).parameters;
        int last = own.length - 1;
        if (code.isVarArgs() && last >= 0 && count >= last) {
            Type[] spread = Arrays.copyOf(own, count);
            Arrays.fill(spread, last, count, Declared.item(own[last], 0));
            ways.add(new Invocation(code, spread, first, last, null));
        } else if (count < own.length) {
            Executable withDefaults = Kotlin.withDefaults(code);
            if (withDefaults != null && Kotlin.mayLeaveTheRest(code, withDefaults, first + count)) {
                ways.add(new Invocation(code, Arrays.copyOf(own, count), first, count, withDefaults));
            }
        }
        return ways;
    }

    /** Whether it takes the arguments and nothing else. */
    boolean isExact() {
        return single == parameters.length && first + single == code.getParameterCount();
    }

    boolean takesObjectFirst() {
        return first == 1;
    }

    Object invoke(Object instance, Object[] arguments) throws ReflectiveOperationException {
        if (first == 0 && isExact()) {
            return run(code, instance, arguments);
        }
        Class<?>[] types = code.getParameterTypes();
        List<Object> all = new ArrayList<>();
        if (first == 1) {
            all.add(instance);
        }
        all.addAll(Arrays.asList(arguments).subList(0, single));
        if (withDefaults != null) {
            return run(withDefaults, null, Kotlin.leavingTheRest(code, instance, all));
        }
        if (all.size() < types.length) {
            Object rest = Array.newInstance(types[all.size()].getComponentType(), arguments.length - single);
            for (int index = single; index < arguments.length; index++) {
                Array.set(rest, index - single, arguments[index]);
            }
            all.add(rest);
        }
        return run(code, instance, all.toArray());
    }

    /** False for a method that the library keeps to itself. */
    boolean open() {
        return (withDefaults == null ? code : withDefaults).trySetAccessible();
    }

    private static Object run(Executable code, Object instance, Object[] arguments) throws ReflectiveOperationException {
        return code instanceof Method method ? method.invoke(instance, arguments)
            : ((Constructor<?>) code).newInstance(arguments);
    }
}
