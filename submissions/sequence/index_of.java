package example.sequence;

import example.contract.IEncontrarSequencia;
import example.contract.PosicaoTO;
import java.util.function.Consumer;

/** Written to the original contest's contract. Each search resumes one letter after the last match. */
public class IndexOf implements IEncontrarSequencia {
    @Override
    public PosicaoTO encontrar(String p, String t) {
        PosicaoTO found = new PosicaoTO();
        search(p, t, found::addPosicaoDireta);
        search(new StringBuilder(p).reverse().toString(), t, found::addPosicaoReversa);
        return found;
    }

    private static void search(String pattern, String text, Consumer<Integer> report) {
        for (int at = text.indexOf(pattern); at >= 0; at = text.indexOf(pattern, at + 1)) {
            report.accept(at + 1);
        }
    }
}
