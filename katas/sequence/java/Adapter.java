/** Asks an entry of the original contest this kata's question. */
public class Adapter {
    public static Positions find(IEncontrarSequencia entry, String p, String t) {
        PosicaoTO found = entry.encontrar(p, t);
        return found == null ? null : new Positions(found.getListaPosicoesDireta(), found.getListaPosicoesReversa());
    }
}
