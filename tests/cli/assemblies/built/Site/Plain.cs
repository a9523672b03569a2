namespace Site;

// Stands in for ComponentBase, so that the tests need no ASP.NET Core.
public class Plain
{
    private long own;
    protected virtual void BuildRenderTree(Microsoft.AspNetCore.Components.Rendering.RenderTreeBuilder builder) { }
}
