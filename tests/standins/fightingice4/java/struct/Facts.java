package struct;

import java.util.*;

/** One part of a script line, which is words like `p1.attack.box.left=3`. What is missing is 0. */
public class Facts {
    private final Map<String, Integer> all;
    private final String prefix;

    Facts(String line) {
        all = new HashMap<>();
        prefix = "";
        for (String word : line.split(" ")) all.put(word.split("=")[0], Integer.valueOf(word.split("=")[1]));
    }

    Facts(Facts whole, String part) {
        all = whole.all;
        prefix = whole.prefix + part + ".";
    }

    int number(String name) { return all.getOrDefault(prefix + name, 0); }
    boolean flag(String name) { return number(name) != 0; }
}
